note = list(map(int, open("kendama.in").read().split()[1:]))
avans = sum(x > 7 for x in note) - sum(x < 7 for x in note)
de_10, de_9, sub_6 = note.count(10), note.count(9), sum(x < 6 for x in note)
primeste = avans > 0 or (avans == 0 and de_10 > de_9) or sub_6 == 0
print(max(note) if primeste else sub_6, file=open("kendama.out", "w"))
