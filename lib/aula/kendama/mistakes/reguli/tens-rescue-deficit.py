peste_7, sub_7, de_10, de_9, sub_6 = map(int, open(0).read().split())
avans = peste_7 - sub_7
print("DA" if avans > 0 or de_10 > de_9 or (avans == 0 and sub_6 == 0) else "NU")
