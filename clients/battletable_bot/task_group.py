"""`asyncio.TaskGroup`, for callers that catch errors by their own type."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


@asynccontextmanager
async def task_group() -> AsyncIterator[asyncio.TaskGroup]:
    """Raises the first failure itself, not an `ExceptionGroup` that holds it."""
    try:
        async with asyncio.TaskGroup() as tasks:
            yield tasks
    except ExceptionGroup as failures:
        first = failures.exceptions[0]
        raise first from first.__cause__
