"""Per-link work on Celery workers. They get chunks as MessagePack and need no database."""

import hashlib
import logging
import socket
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator
from functools import cache, lru_cache
from typing import Any

import msgpack
from celery import Celery
from celery.exceptions import TimeoutError as NoAnswer
from celery.result import AsyncResult
from kombu import Queue
from kombu.exceptions import OperationalError
from redis.exceptions import RedisError

from techtrends.pipeline.stage import STAGES, stage_named
from techtrends.release import release
from techtrends.settings.core import Workers

log = logging.getLogger(__name__)

_TASK = "techtrends.run_chunk"
_KEPT_SECONDS = 6 * 3600
_TRIES = 3
# After this many failed chunks and no good one, the local pool takes over.
_PATIENCE = 8


def work_of(stage: str, shared: Any) -> Callable[[Any], Any]:
    # A message names only a stage, so access to the broker is not a way to run other code.
    prepare = stage_named(stage).prepare
    assert prepare is not None
    return prepare(shared)


def queues() -> tuple[str, str]:
    """The queue of every release's workers, where a wrong one shows, and this release's own."""
    return "techtrends", f"techtrends-{release()}"


def make_app(broker: str) -> Celery:
    app = Celery("techtrends", broker=broker, backend=broker, set_as_current=False)
    app.conf.update(
        task_serializer="msgpack",
        result_serializer="msgpack",
        accept_content=["msgpack"],
        task_queues=[Queue(name, routing_key=name) for name in queues()],
        task_default_queue=queues()[0],
        result_expires=_KEPT_SECONDS,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        redis_socket_connect_timeout=5,
        result_backend_transport_options={"retry_policy": {"max_retries": 2}},
    )

    @lru_cache(maxsize=len(STAGES))
    def prepared(stage: str, shared_key: str) -> Callable[[Any], Any]:
        return work_of(stage, msgpack.unpackb(app.backend.client.get(shared_key)))

    own_release, name = release(), socket.gethostname()

    @app.task(name=_TASK, shared=False)
    def run_chunk(wanted: str, stage: str, shared_key: str, chunk: Any) -> Any:
        if wanted != own_release:
            raise RuntimeError(f"The worker on {name} is refused, as it runs release {own_release}")
        try:
            return prepared(stage, shared_key)(chunk)
        except Exception as error:
            raise RuntimeError(f"The worker on {name} failed ({type(error).__name__})") from error

    return app


def map_remotely(
    settings: Workers, stage: str, shared: Any, chunks: Iterator[Any]
) -> Generator[Any, None, list[Any]]:
    """Results in order. If no worker is of use, it stops and returns the chunks still owed."""
    app = make_app(settings.broker)
    dispatch = _Dispatch(app, settings, stage, shared)
    try:
        dispatch.share()
        for chunk in chunks:
            dispatch.add(chunk)
            if len(dispatch.owed) >= settings.chunks_in_flight:
                yield dispatch.oldest()
            if dispatch.is_in_vain:
                break
        while dispatch.owed and not dispatch.is_in_vain:
            yield dispatch.oldest()
    except (NoAnswer, RedisError, OperationalError) as error:
        # The error's own text may hold the broker's password.
        log.error("The workers did not answer (%s); working locally.", type(error).__name__)
    finally:
        app.close()
    return list(dispatch.owed)


class _Dispatch:
    """The chunks of one stage that are with the workers. One that a worker fails is done here."""

    def __init__(self, app: Celery, settings: Workers, stage: str, shared: Any) -> None:
        self._app, self._settings, self._stage = app, settings, stage
        self._local = cache(lambda: work_of(stage, shared))
        self._packed = msgpack.packb(shared)
        self._key = f"techtrends:shared:{hashlib.blake2b(self._packed, digest_size=16).hexdigest()}"
        self.owed: deque[Any] = deque()
        self._sent: deque[AsyncResult] = deque()
        self._complaints: Counter[str] = Counter()
        self._has_good_worker = False

    @property
    def is_in_vain(self) -> bool:
        return not self._has_good_worker and self._complaints.total() > _PATIENCE

    def share(self) -> None:
        self._app.backend.client.set(self._key, self._packed, ex=_KEPT_SECONDS)

    def add(self, chunk: Any) -> None:
        self.owed.append(chunk)
        self._sent.append(self._send(chunk))

    def oldest(self) -> Any:
        # The work is pure, so a chunk that a dead worker took can simply be sent again.
        for tries_left in reversed(range(_TRIES)):
            try:
                result = self._sent[0].get(timeout=self._settings.retry_seconds, propagate=False)
                break
            except NoAnswer:
                if not tries_left:
                    raise
                self._sent[0] = self._send(self.owed[0])
        succeeded = self._sent[0].successful()
        self._sent.popleft().forget()
        chunk = self.owed.popleft()
        if succeeded:
            self._has_good_worker = True
            return result
        self._complain(result)
        return self._local()(chunk)

    def _send(self, chunk: Any) -> AsyncResult:
        self._app.backend.client.expire(self._key, _KEPT_SECONDS)
        return self._app.send_task(
            _TASK,
            (release(), self._stage, self._key, chunk),
            expires=self._settings.retry_seconds * _TRIES,
            argsrepr=self._stage,
            # A refusal is so quick that the wrong worker would take most of the chunks.
            queue=queues()[1] if self._has_good_worker else queues()[0],
        )

    def _complain(self, error: Exception) -> None:
        complaint = str(error) if isinstance(error, RuntimeError) else f"A worker failed: {error!r}"
        if complaint not in self._complaints:
            log.error("%s. This is release %s; the work goes on.", complaint, release())
        self._complaints[complaint] += 1
