n = int(input())
ma = list(map(int, input().split()))
print("SI" if n == 1 or ma[-2] - ma[-1] == 1 else "NO")
