fin = open("kendama.in")
n = int(fin.readline())
note = list(map(int, fin.readline().split()))
peste_7 = note.count(8) + note.count(9) + note.count(10)
sub_7 = n - peste_7 - note.count(7)
sub_6 = sub_7 - note.count(6)
if peste_7 > sub_7:
    raspuns = max(note)
elif peste_7 == sub_7 and sub_6 == 0:
    raspuns = max(note)
else:
    raspuns = sub_6
print(raspuns, file=open("kendama.out", "w"))
