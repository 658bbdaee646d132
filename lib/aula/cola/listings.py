"""The code that the player runs and shows. ui/walk.py explains the labels."""


def double_loop(tickets: list[int]) -> None:
    cuentas = []  # empty
    for i in range(len(tickets)):  # person
        cuenta = 0  # reset
        for j in range(i + 1, len(tickets)):
            if tickets[j] < tickets[i]:  # compare
                cuenta += 1  # count
        cuentas.append(cuenta)  # keep
