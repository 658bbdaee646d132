n = int(input())  # llegeix
ma = list(map(int, input().split()))  # llegeix

# comença
total = 0

# repeteix, visita, compara, intercanvia i apunta
for fins in range(n - 1, 0, -1):
    canvis = 0
    for i in range(fins):
        if ma[i] < ma[i + 1]:
            ma[i], ma[i + 1] = ma[i + 1], ma[i]
            canvis += 1
            total += 1
        if canvis == 0:
            break

# escriu
print(total)
