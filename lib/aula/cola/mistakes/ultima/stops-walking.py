# Slips: leaves bound condition
from itertools import takewhile

n = int(input())
t = list(map(int, input().split()))
print(len(list(takewhile(t[-1].__lt__, reversed(t[:-1])))))
