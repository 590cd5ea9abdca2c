"""Sorts the roots of three numbers."""

import heapq
import math
from decimal import Decimal

print(*heapq.nsmallest(3, (int(math.sqrt(Decimal(word))) for word in input().split())))
