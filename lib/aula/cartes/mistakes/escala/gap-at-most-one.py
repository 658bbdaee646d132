n = int(input())
ma = list(map(int, input().split()))
print("SI" if all(ma[i] - ma[i + 1] <= 1 for i in range(n - 1)) else "NO")
