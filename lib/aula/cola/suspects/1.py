n = int(input())
tickets = [int(trozo) for trozo in input().split()]
en_orden = True
for i in range(n):
    cuenta = n - 1 - i
    for j in range(i + 1, n):
        if tickets[j] > tickets[i]:
            cuenta -= 1
    if cuenta > 0:
        en_orden = False
        print("La persona con el ticket", tickets[i], end=" ")
        print("se ha colado por delante de", cuenta, "personas.")
if en_orden:
    print("COLA EN ORDEN")
