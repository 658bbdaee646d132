n = int(input())
t = list(map(int, input().split()))
print(sum(t[i + 1] < t[i] for i in range(n - 1)))
