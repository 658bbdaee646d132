# llegeix
N = int(input())
lista = input().split()
lista = list(map(int, lista))

# ordena: repeteix, visita, compara i intercanvia
lista2 = []
lista3 = lista
puestas = 0
acabado = False
while acabado == False:
    grande = max(lista3)
    lista2.append(grande)
    lista3.remove(grande)
    puestas = puestas + 1
    if puestas >= len(lista):
        acabado = True

# mira si és una escala: comença, visita, compara i apunta
escalera = "SI"
for x in range(len(lista2) - 1):
    if not lista2[x] == lista2[x+1] + 1:
        escalera = "NO"

# escriu
print(*lista2)
print("La carta més gran és:", lista2[0])
print("La carta més petita és:", lista2[-1])
m = len(lista2) // 2
print("La carta del mig és:", lista2[m])
print("Es tracta d'una escala:", escalera)
