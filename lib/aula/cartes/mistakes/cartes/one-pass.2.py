n = int(input())
ma = list(map(int, input().split()))
for i in range(n - 2, -1, -1):
    if ma[i] < ma[i + 1]:
        ma[i], ma[i + 1] = ma[i + 1], ma[i]
print(*ma)
