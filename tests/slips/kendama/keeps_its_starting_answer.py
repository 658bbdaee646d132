fin = open("kendama.in")
fout = open("kendama.out", "w")
n = int(fin.readline())  # citește

# pornește
bune = 0
rele = 0
foarte_rele = 0
de_zece = 0
de_noua = 0
nota_maxima = 1
raspuns = 0

# ia pe rând, citește, verifică, numără și ține minte
for bucata in fin.readline().split():
    nota = int(bucata)
    if nota >= 8:
        bune = bune + 1
    if nota <= 6:
        rele = rele + 1
    if nota <= 5:
        foarte_rele = foarte_rele + 1
    if nota == 10:
        de_zece = de_zece + 1
    if nota == 9:
        de_noua = de_noua + 1
    if nota_maxima < nota:
        nota_maxima = nota

# hotărăște
if bune > rele:
    raspuns = nota_maxima
else:
    if bune < rele:
        raspuns = foarte_rele
    else:
        if de_zece > de_noua:
            raspuns = nota_maxima
        else:
            if foarte_rele == 0:
                raspuns = nota_maxima

print(raspuns, file=fout)  # scrie
fout.close()
