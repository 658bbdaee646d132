"""The three classroom sorts, as the player runs and shows them. ui/walk.py explains the labels."""


def bubble(ma: list[int]) -> None:
    for fins in range(len(ma) - 1, 0, -1):  # pass
        intercanvis = 0  # reset
        for i in range(fins):
            if ma[i] < ma[i + 1]:  # compare
                ma[i], ma[i + 1] = ma[i + 1], ma[i]  # swap
                intercanvis += 1  # count
        if intercanvis == 0:  # check
            break  # stop


def selection(ma: list[int]) -> None:
    for lloc in range(len(ma) - 1):  # pass
        gran = lloc  # reset
        for i in range(lloc + 1, len(ma)):
            if ma[gran] < ma[i]:  # compare
                gran = i  # best
        if gran != lloc:  # check
            ma[lloc], ma[gran] = ma[gran], ma[lloc]  # swap


def insertion(ma: list[int]) -> None:
    for nova in range(1, len(ma)):  # pass
        for i in range(nova, 0, -1):
            if ma[i - 1] >= ma[i]:  # compare
                break  # stop
            ma[i - 1], ma[i] = ma[i], ma[i - 1]  # swap
