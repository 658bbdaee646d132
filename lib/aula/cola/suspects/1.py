n = int(input())
tickets = list(map(int, input().split()))
frases = 0
for i in range(n):
    cuenta = n - 1 - i
    for j in range(i + 1, n):
        if tickets[j] > tickets[i]:
            cuenta -= 1
    if cuenta > 0:
        frases += 1
        print("La persona con el ticket", tickets[i], end=" ")
        print("se ha colado por delante de", cuenta, "personas.")
if frases == 0:
    print("COLA EN ORDEN")
