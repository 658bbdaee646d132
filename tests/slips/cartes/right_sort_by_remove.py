n = int(input())
ma = list(map(int, input().split()))

ordenada = []
while len(ma) > 0:
    m = max(ma)
    ordenada.append(m)
    ma.remove(m)

print(*ordenada)
print("La carta més gran és:", ordenada[0])
print("La carta més petita és:", ordenada[-1])
print("La carta del mig és:", ordenada[n//2])
if ordenada[0] - ordenada[-1] == n - 1:
    print("Es tracta d'una escala: SI")
else:
    print("Es tracta d'una escala: NO")
