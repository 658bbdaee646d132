n = int(input())  # llegeix
ma = list(map(int, input().split()))  # llegeix

# visita i escriu
if n == 1:
    print(0)
else:
    for x in range(n - 1):
        diferencia = ma[x] - ma[x + 1]
        print(diferencia)
