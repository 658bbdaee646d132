fin = open("kendama.in")
fout = open("kendama.out", "w")
n = int(fin.readline())  # citește

# pornește
note = []

# ia pe rând, citește, verifică, numără și ține minte
for bucata in fin.readline().split():
    note.append(int(bucata))
mici = [x for x in note if x in range(1, 5)]
bune = note.count(8) + note.count(9) + note.count(10)
slabe = n - bune - note.count(7)

# hotărăște
ok = bune > slabe
if bune == slabe:
    ok = note.count(10) > note.count(9) or len(mici) == 0

print(max(note) if ok else len(mici), file=fout)  # scrie
fout.close()
