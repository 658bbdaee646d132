"""Code whose output the student predicts. text.toml explains each, under its function's name."""


def counter() -> None:
    tickets = [2, 6, 3, 9, 1]
    cuenta = 0  # empieza
    for j in range(2, 5):  # visita
        if tickets[j] < 6:  # compara
            cuenta += 1  # cuenta
    print(cuenta)  # escribe


def no_reset() -> None:
    cuenta = 0  # empieza
    for i in range(3):  # elige
        for j in range(i + 1, 3):  # visita
            cuenta += 1  # cuenta
        print(cuenta)  # escribe


def still_text() -> None:
    trozos = "10 9".split()
    if trozos[0] < trozos[1]:  # compara
        print(trozos[0], "es menor")
    else:
        print(trozos[1], "es menor")


def too_soon() -> None:
    cuentas = [0, 1, 0]
    for i in range(3):  # elige
        if cuentas[i] > 0:
            print("colado")  # escribe
        else:
            print("en orden")  # escribe
