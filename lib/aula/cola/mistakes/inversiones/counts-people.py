n = int(input())
t = list(map(int, input().split()))
print(sum(min(t[i:]) < t[i] for i in range(n)))
