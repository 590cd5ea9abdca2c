while True:
    try:
        nums = [int(v) for v in input().split()]
    except EOFError:
        break
    if len(nums) == 0:
        continue
    if nums[0] == 0:
        break
    n, m, k = nums
    a = [input().strip() for _ in range(n)]
    order = [[0] * 11 for _ in range(11)]  # 第几步走到这一格
    x = 1
    y = k
    cnt = 1
    while True:
        order[x][y] = cnt
        ch = a[x - 1][y - 1]
        if ch == 'N':
            x -= 1
        elif ch == 'S':
            x += 1
        elif ch == 'W':
            y -= 1
        else:
            y += 1
        if x < 1 or x > n or y < 1 or y > m:
            print(cnt, 'step(s) to exit')
            break
        if order[x][y] > 0:
            pre = order[x][y] - 1
            print(pre, 'step(s) before a loop of', cnt - pre, 'step(s)')
            break
        cnt += 1
