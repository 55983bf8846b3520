"""Save pages of Django's admin, with its static files, into the current folder."""

import shutil
from pathlib import Path

import django
from django.conf import settings

CONTRIB = ["admin", "auth", "contenttypes", "sessions", "messages", "sites", "flatpages"]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
settings.configure(
    SECRET_KEY="training",
    ALLOWED_HOSTS=["testserver"],
    ROOT_URLCONF=__name__,
    STATIC_URL="static/",
    SITE_ID=1,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    INSTALLED_APPS=[f"django.contrib.{name}" for name in CONTRIB],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {"context_processors": PROCESSORS},
        }
    ],
)
django.setup()

from django.contrib import admin, auth  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402
from django.urls import path  # noqa: E402

urlpatterns = [path("admin/", admin.site.urls)]
call_command("migrate", verbosity=0)
users = auth.get_user_model().objects
client = Client()
Path("login.html").write_bytes(client.get("/admin/login/").content.replace(b'"/static/', b'"static/'))
client.force_login(users.create_superuser("root"))
for name in ("amara", "bo", "chidi", "dana", "eli", "farah"):
    users.create_user(name, first_name=name.title())
PAGES = {
    "index": "",
    "users": "auth/user/",
    "user": "auth/user/2/change/",
    "delete": "auth/user/3/delete/",
    "page": "flatpages/flatpage/add/",
    "password": "password_change/",
}
for name, route in PAGES.items():
    Path(f"{name}.html").write_bytes(client.get(f"/admin/{route}").content.replace(b'"/static/', b'"static/'))
shutil.copytree(Path(admin.__file__).parent / "static", "static", dirs_exist_ok=True)
