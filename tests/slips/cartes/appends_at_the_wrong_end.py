# llegeix
n = int(input())
c = list(map(int, input().split()))

# ordena: repeteix, visita, compara i intercanvia
# trec la gran i la petita a la vegada
def puntes(c):
    dalt = []
    baix = []
    centre = 0
    while len(c) >= 2:
        g = max(c)
        c.remove(g)
        p = min(c)
        c.remove(p)
        dalt.append(g)
        baix.append(p)
    if len(c) == 1:
        dalt.append(c.pop())
    return dalt + baix

final = puntes(c)

# mira si és una escala: comença, visita, compara i apunta
sino = "SI"
for p in range(len(final)):
    if final[p] != final[0] - p:
        sino = "NO"

# escriu
print(*final)
print("La carta més gran és:", final[0])
print("La carta més petita és:", final[-1])
print("La carta del mig és:", final[int(len(final) / 2)])
print("Es tracta d'una escala:", sino)
