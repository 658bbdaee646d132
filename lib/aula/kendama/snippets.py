"""Code whose output the student predicts. text.toml explains each, under its function's name."""


def boundary() -> None:
    nota = 8  # citește
    if nota > 8:  # verifică
        print("foarte bine")  # scrie
    elif nota > 6:  # verifică
        print("bine")  # scrie
    else:
        print("mai exersează")  # scrie


def restarted() -> None:
    for bucata in "9 4 10".split():  # ia pe rând
        nota = int(bucata)  # citește
        contor = 0  # pornește
        if nota > 8:  # verifică
            contor = contor + 1  # numără
    print(contor)  # scrie


def two_ifs() -> None:
    nota = 10
    if nota > 7:  # verifică
        print("A")
    elif nota == 10:  # verifică
        print("B")
    if nota > 9:  # verifică
        print("C")
