# llegeix
n = int(input())
cartes = [int(x) for x in input().split()]

# ordena: repeteix, visita, compara i intercanvia
def treu_grans(cartes):
    resta = cartes[:]
    ordre = []
    pos = 0
    while resta != []:
        gran = resta[0]
        for i in range(len(resta)):
            if resta[i] > gran:
                gran = resta[i]
                pos = i
        ordre.append(gran)
        resta.pop(pos)
    return ordre

ordre = treu_grans(cartes)

# mira si és una escala: comença, visita, compara i apunta
errors = 0
for k in range(len(ordre)-1):
    resta = ordre[k] - ordre[k+1]
    if resta != 1:
        errors += 1
escala = "NO"
if errors == 0:
    escala = "SI"

# escriu
print(*ordre)
print("La carta més gran és: " + str(ordre[0]))
print("La carta més petita és: " + str(ordre[len(ordre)-1]))
print("La carta del mig és: " + str(ordre[len(ordre)//2]))
print("Es tracta d'una escala: " + escala)
