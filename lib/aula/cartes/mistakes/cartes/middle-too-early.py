n = int(input())
ma = sorted(map(int, input().split()), reverse=True)
print(*ma)
print("gran", ma[0], "\npetita", ma[-1], "\nmig", ma[(n - 1) // 2])
