"""Flower and one worker in one process, which lets them share a broker in memory."""

import os
import threading

from celery import Celery
from flower.app import Flower
from flower.command import options
from flower.urls import settings
from tornado.ioloop import IOLoop

app = Celery("mill", broker="memory://", backend="cache+memory://")
app.conf.update(
    broker_transport_options={"polling_interval": 0.1},
    broker_connection_retry_on_startup=True,
    worker_send_task_events=True,
)


@app.task(name="mill.grind")
def grind(sacks):
    return sacks * 25


@app.task(name="mill.share")
def share(kilos, bins):
    return kilos // bins


def send():
    for n, (task, arguments) in enumerate([(grind, [3]), (grind, [7]), (share, [90, 0]), (share, [90, 2])], 1):
        task.apply_async(arguments, task_id=f"{n}" * 8 + "-0000-4000-8000-" + f"{n}" * 12)


app.set_default()
app.finalize()
worker = app.WorkController(
    hostname="celery@mill", pool="solo", concurrency=1, without_mingle=True, without_gossip=True
)
threading.Thread(target=worker.start, daemon=True).start()
options.address, options.port = "127.0.0.1", int(os.environ["PORT"])
flower = Flower(capp=app, options=options, **settings)
IOLoop.current().call_later(1.5, send)  # once Flower is listening for events
flower.start()
