"""Code whose output the student predicts. text.toml explains each, under its function's name."""


def lost_card() -> None:
    ma = [2, 9, 4]
    if ma[0] < ma[1]:  # compara
        ma[0] = ma[1]
        ma[1] = ma[0]
    print(*ma)  # escriu


def shrinking() -> None:
    for fins in range(3, 0, -1):  # repeteix
        voltes = 0  # comença
        for i in range(fins):  # visita
            voltes += 1  # apunta
        print(voltes)  # escriu


def overwritten() -> None:
    ma = [9, 9, 5, 2]
    repetides = "NO"  # comença
    for i in range(3):  # visita
        if ma[i] == ma[i + 1]:  # compara
            repetides = "SI"  # apunta
        else:
            repetides = "NO"  # apunta
    print(repetides)  # escriu
