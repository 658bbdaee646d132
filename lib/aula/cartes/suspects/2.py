n = int(input())
ma = input().split()
for fins in range(n - 1, 0, -1):
    for i in range(fins):
        if ma[i] < ma[i + 1]:
            ma[i], ma[i + 1] = ma[i + 1], ma[i]
escala = "SI"
for i in range(n - 1):
    if int(ma[i]) - int(ma[i + 1]) != 1:
        escala = "NO"
print(*ma)
print("La carta més gran és:", ma[0])
print("La carta més petita és:", ma[n - 1])
print("La carta del mig és:", ma[n // 2])
print("Es tracta d'una escala:", escala)
