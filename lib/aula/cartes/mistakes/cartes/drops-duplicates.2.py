n = int(input())
ma = sorted(set(map(int, input().split())), reverse=True)
print(*ma)
print("mig", ma[n // 2])
