n = int(input())
ma = list(map(int, input().split()))
total = 0
for i in range(n - 1):
    if ma[i] < ma[i + 1]:
        ma[i], ma[i + 1] = ma[i + 1], ma[i]
        total += 1
print(total)
