fin = open("bicicleta.in")
fout = open("bicicleta.out", "w")
n = int(fin.readline())  # citește

# Scrie aici programul tău.
mari = 0
restul = 0
sub_5 = 0
minim = 10
for bucata in fin.readline().split():
    nota = int(bucata)
    if nota == 10:
        mari = mari + 1
    elif nota == 9:
        mari = mari + 1
    elif nota < 5:
        sub_5 = sub_5 + 1
        restul = restul + 1
    else:
        restul = restul + 1
    if nota < minim:
        minim = nota

if mari > restul:
    print("DA", mari, file=fout)
elif sub_5 > 0:
    print("NU", minim, file=fout)
else:
    print("NU", minim, file=fout)

fout.close()
