n = int(input())
ma = list(map(int, input().split()))
print("SI" if ma[0] - ma[-1] == n - 1 else "NO")
