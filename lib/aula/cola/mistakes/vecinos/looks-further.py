n = int(input())
t = list(map(int, input().split()))
print(sum(t[j] < t[i] for i in range(n) for j in range(i + 1, n)))
