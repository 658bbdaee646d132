n = int(input())
t = list(map(int, input().split()))
cuentas = [sum(otro < t[i] for otro in t[i + 1 :]) for i in range(n)]
for ticket, cuenta in zip(t, cuentas, strict=True):
    if cuenta:
        print("La persona con el ticket", ticket, "se ha colado por delante de", cuenta, "personas.")
