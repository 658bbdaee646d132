n = int(input())
tickets = list(map(int, input().split()))
frases = 0
for ticket in tickets:
    cuenta = 0
    for j in range(tickets.index(ticket) + 1, n):
        if tickets[j] < ticket:
            cuenta += 1
    if cuenta > 0:
        frases += 1
        print("La persona con el ticket", ticket, end=" ")
        print("se ha colado por delante de", cuenta, "personas.")
if frases == 0:
    print("COLA EN ORDEN")
