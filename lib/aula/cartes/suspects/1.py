n = int(input())
ma = list(map(int, input().split()))
for fins in range(n - 1, 0, -1):
    for i in range(fins):
        if ma[i] < ma[i + 1]:
            ma[i], ma[i + 1] = ma[i + 1], ma[i]
escala = "NO"
if ma[0] - ma[n - 1] == n - 1:
    escala = "SI"
print(*ma)
print("La carta més gran és:", ma[0])
print("La carta més petita és:", ma[n - 1])
print("La carta del mig és:", ma[n // 2])
print("Es tracta d'una escala:", escala)
