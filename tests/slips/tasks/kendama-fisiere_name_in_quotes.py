fin = open("kendama.in")
fout = open("kendama.out", "w")
n = int(fin.readline())  # citește

sub_6 = 0  # pornește
for bucata in fin.readline().split():  # ia pe rând
    nota = int(bucata)  # citește
    if nota == 5:  # verifică
        sub_6 = sub_6 + 1  # numără
print("sub_6", file=fout)  # scrie
fout.close()
