"""Per-link work on Celery workers. They get chunks as MessagePack and need no database."""

import hashlib
import logging
from collections import deque
from collections.abc import Callable, Generator, Iterator
from functools import lru_cache
from importlib.metadata import version
from pkgutil import resolve_name
from typing import Any

import msgpack
from celery import Celery
from celery.exceptions import TimeoutError as NoAnswer
from celery.exceptions import WorkerLostError
from celery.result import AsyncResult
from kombu.exceptions import OperationalError
from redis.exceptions import RedisError

from techtrends.jobs.pool import Prepare
from techtrends.settings.core import Workers

log = logging.getLogger(__name__)

# A message can name only these, so access to the broker is not a way to run other code.
WORK = frozenset(
    {
        "techtrends.jobs.page_reader:PageReader",
        "techtrends.jobs.enrich:Enricher",
        "techtrends.jobs.embeddings:prepare",
    }
)
_TASK = "techtrends.run_chunk"
_KEPT_SECONDS = 6 * 3600
_TRIES = 3


def name_of(prepare: Prepare) -> str:
    return f"{prepare.__module__}:{prepare.__qualname__}"


def make_app(broker: str) -> Celery:
    app = Celery("techtrends", broker=broker, backend=broker, set_as_current=False)
    app.conf.update(
        task_serializer="msgpack",
        result_serializer="msgpack",
        accept_content=["msgpack"],
        task_default_queue="techtrends",
        result_expires=_KEPT_SECONDS,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        redis_socket_connect_timeout=5,
        result_backend_transport_options={"retry_policy": {"max_retries": 2}},
    )

    @lru_cache(maxsize=len(WORK))
    def prepared(work: str, shared_key: str) -> Callable[[Any], Any]:
        return resolve_name(work)(msgpack.unpackb(app.backend.client.get(shared_key)))

    @app.task(name=_TASK, shared=False)
    def run_chunk(release: str, work: str, shared_key: str, chunk: Any) -> Any:
        if release != version("techtrends") or work not in WORK:
            raise ValueError("this worker runs another release of TechTrends")
        return prepared(work, shared_key)(chunk)

    return app


def map_remotely(
    settings: Workers, prepare: Prepare, shared: Any, chunks: Iterator[Any]
) -> Generator[Any, None, list[Any]]:
    """Results in order. If the workers fail, it stops and returns the chunks they still owed."""
    app = make_app(settings.broker)
    packed = msgpack.packb(shared)
    shared_key = f"techtrends:shared:{hashlib.blake2b(packed, digest_size=16).hexdigest()}"
    header = (version("techtrends"), name_of(prepare), shared_key)
    owed: deque[Any] = deque()
    sent: deque[AsyncResult] = deque()

    def send(chunk: Any) -> AsyncResult:
        app.backend.client.expire(shared_key, _KEPT_SECONDS)
        expires = settings.retry_seconds * _TRIES
        return app.send_task(_TASK, (*header, chunk), expires=expires, argsrepr=header[1])

    def oldest() -> Any:
        # The work is pure, so a chunk that a dead worker took can simply be sent again.
        for tries_left in reversed(range(_TRIES)):
            try:
                result = sent[0].get(timeout=settings.retry_seconds)
                break
            except (NoAnswer, WorkerLostError):
                if not tries_left:
                    raise
                sent[0] = send(owed[0])
        sent.popleft().forget()
        owed.popleft()
        return result

    try:
        app.backend.client.set(shared_key, packed, ex=_KEPT_SECONDS)
        for chunk in chunks:
            owed.append(chunk)
            sent.append(send(chunk))
            if len(owed) >= settings.chunks_in_flight:
                yield oldest()
        while owed:
            yield oldest()
    except (NoAnswer, WorkerLostError, RedisError, OperationalError) as error:
        # The error's own text may hold the broker's password.
        log.error("The workers did not answer (%s); working locally.", type(error).__name__)
    finally:
        app.close()
    return list(owed)
