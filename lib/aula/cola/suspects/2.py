n = int(input())
tickets = [int(trozo) for trozo in input().split()]
en_orden = True
for ticket in tickets:
    cuenta = 0
    for j in range(tickets.index(ticket) + 1, n):
        if tickets[j] < ticket:
            cuenta += 1
    if cuenta > 0:
        en_orden = False
        print("La persona con el ticket", ticket, end=" ")
        print("se ha colado por delante de", cuenta, "personas.")
if en_orden:
    print("COLA EN ORDEN")
