input()
print(*sorted(input().split(), reverse=True))
