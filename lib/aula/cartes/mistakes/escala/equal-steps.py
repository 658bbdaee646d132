n = int(input())
ma = list(map(int, input().split()))
print("SI" if len({ma[i] - ma[i + 1] for i in range(n - 1)}) < 2 else "NO")
