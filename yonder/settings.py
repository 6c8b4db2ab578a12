"""Nothing here needs editing. docs/running.md lists the environment variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

from yonder.local import redis_url
from yonder.local.errors import ESCAPE
from yonder.local.folder import Folder
from yonder.web import logs, sizes

django_stubs_ext.monkeypatch()  # lets Django's classes take type parameters

PACKAGE = Path(__file__).parent
FOLDER = Folder.from_environment()

DEBUG = False
SECRET_KEY = os.environ.get("YONDER_SECRET_KEY") or FOLDER.secret_key()
RATE_LIMITS = os.environ.get("YONDER_RATE_LIMITS") != "off"
METRICS_TOKEN = os.environ.get("YONDER_METRICS_TOKEN", "")
PUSH_HOSTS = os.environ.get("YONDER_PUSH_HOSTS", "").lower().replace(",", " ").split()
WORD_LIST = os.environ.get("YONDER_WORDS", "")

# The public address. Without one, the club answers to any name, and builds no mailed link from it.
CLUB_URL = os.environ.get("YONDER_URL", "").rstrip("/")
try:
    club = urlsplit(CLUB_URL)
    is_address = club.scheme in ("http", "https") and bool(club.hostname) and club.port != 0
except ValueError:
    is_address = False
if CLUB_URL and (not is_address or club.path or club.query or club.fragment):
    raise ImproperlyConfigured("YONDER_URL must look like https://club.example.org, with no path.")
NETWORK_URL = ""  # set by `yonder web`, if other machines can reach it
ALLOWED_HOSTS = [club.hostname, "localhost", "127.0.0.1", "[::1]"] if club.hostname else ["*"]
CSRF_TRUSTED_ORIGINS = [CLUB_URL] if CLUB_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = club.scheme == "https"
SECURE_SSL_HOST = club.netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]  # they are asked for from behind the proxy
if SECURE_SSL_REDIRECT and os.environ.get("YONDER_HSTS") != "off":
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for subdomains and preloading, which would bind the operator's other sites too.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # a guest's games hang on this cookie
CSRF_FAILURE_VIEW = "yonder.web.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = sizes.BODY

INSTALLED_APPS = [
    "yonder.club",  # first, so that its `changepassword` replaces Django's
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "knox",
    "records",
    "yonder.accounts",
    "yonder.play",
    "yonder.notices",
    "yonder.ratings",
    "yonder.lobby",
    "yonder.tournaments",
    "yonder.leagues",
    "yonder.study",
    "yonder.reviews",
    "yonder.exercises",
    "yonder.classes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "yonder.web.assets.static_files",
    "yonder.web.middleware.Guard",
    "yonder.web.cookies.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "yonder.notices.middleware.AdminZone",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "yonder.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "yonder.accounts.queries.for_templates",
                "yonder.club.queries.for_templates",
                "yonder.backups.status.for_templates",
                "yonder.web.links.for_templates",
                "yonder.web.assets.for_templates",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE / "static"]
SERVESTATIC_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "yonder.web.assets.BuildStorage"},
}
TIME_ZONE = "UTC"
USE_I18N = False

try:
    database = dj_database_url.parse(os.environ.get("DATABASE_URL") or FOLDER.postgres_url)
except ValueError:
    database = {}
if database.get("ENGINE") != "django.db.backends.postgresql" or not database["NAME"]:
    raise ImproperlyConfigured(
        f"DATABASE_URL must look like postgres://user:password@host/database. {ESCAPE}"
    )
database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
WEB_POOL: dict[str, Any] = {"min_size": 1, "max_size": 8, "timeout": 10}  # there, each request has a thread
# Each failure to reconnect starts the next attempt, so there is no back-off to wait out.
WEB_POOL |= {"reconnect_timeout": 0.5, "reconnect_failed": lambda pool: pool.check()}
DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Whoever runs a Postgres of their own has backups of their own, unless they name a folder.
BACKUP_FOLDER: Path | None = None
if (backups := os.environ.get("YONDER_BACKUPS")) and backups != "off":
    BACKUP_FOLDER = Path(backups).expanduser()
    if not BACKUP_FOLDER.is_absolute():
        raise ImproperlyConfigured("YONDER_BACKUPS must be a folder's full path, or off.")
elif not backups and not os.environ.get("DATABASE_URL"):
    BACKUP_FOLDER = FOLDER.path / "backups"

REDIS_URL = os.environ.get("REDIS_URL") or FOLDER.redis_url
REDIS_CONNECTION = redis_url.read(REDIS_URL)
REDIS_PREFIX = f"yonder:{database['NAME']}:"  # clubs can share a Redis
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [REDIS_URL],  # Django would split a string at any comma in the password
        "KEY_PREFIX": REDIS_PREFIX,
        "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
    }
}
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": REDIS_PREFIX},
    }
}
CELERY_BROKER_TRANSPORT = "yonder.jobs.broker:Transport"
CELERY_BROKER_URL = "redis://REDIS_URL"  # only a name for the log: the transport has REDIS_CONNECTION
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "global_keyprefix": REDIS_PREFIX,
    "socket_connect_timeout": 2,
    "socket_timeout": 5,
    # The sweep asks again for lost tasks. An ack that had to reach Redis could fail, and would then keep
    # its place among the worker's prefetched tasks for ever.
    "ack_emulation": False,
    "max_retries": 0,  # of a sender, which would spend 6 s on each task while Redis is away
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweep sends again whatever was dropped
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_LOST_WAIT = 1  # seconds; a dead process has no result to wait for, and a player is waiting
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["yonder.web.hashing.QueuedHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"

SENDS_MAIL, EMAIL_HOST_PASSWORD = bool(os.environ.get("YONDER_SMTP_URL")), ""
if SENDS_MAIL:
    ports = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
    try:
        smtp = urlsplit(os.environ["YONDER_SMTP_URL"])
        EMAIL_HOST, EMAIL_PORT = smtp.hostname, smtp.port or ports.get(smtp.scheme)
    except ValueError:  # whose text can hold the password
        EMAIL_HOST = None
    if not EMAIL_HOST or smtp.scheme not in ports or "@" in smtp.path + smtp.query + smtp.fragment:
        raise ImproperlyConfigured(
            f"YONDER_SMTP_URL must look like smtp+starttls://user:password@host:587. {ESCAPE}"
        )
    if not CLUB_URL:
        raise ImproperlyConfigured("To send mail, set YONDER_URL too: the links in it are built from that.")
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(smtp.username or ""), unquote(smtp.password or "")
    if not (EMAIL_HOST_USER + EMAIL_HOST_PASSWORD).isascii():
        raise ImproperlyConfigured(
            "The user and password in YONDER_SMTP_URL can have only ASCII characters, "
            "as Python's mail client sends no others. Ask your mail provider for such a password."
        )
    EMAIL_USE_TLS, EMAIL_USE_SSL = smtp.scheme == "smtp+starttls", smtp.scheme == "smtps"
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = os.environ.get("YONDER_MAIL_FROM") or f"yonder@{club.hostname}"
    try:
        has_sender = "@" in sanitize_address(DEFAULT_FROM_EMAIL, "utf-8")
    except ValueError:
        has_sender = False
    if not has_sender:
        raise ImproperlyConfigured("Set YONDER_MAIL_FROM to one address, such as club@example.org.")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "yonder.accounts.authentication.Token",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["yonder.web.json.Renderer"],
    "DEFAULT_PARSER_CLASSES": ["yonder.web.json.Parser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "yonder.web.json.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "yonder.web.errors.api_error",
}
REST_KNOX = {"TOKEN_TTL": None}
SPECTACULAR_SETTINGS = {
    "TITLE": "Yonder API",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "ENUM_NAME_OVERRIDES": {
        "Visibility": "records.models.Visibility.values",
        "NoteVisibility": "records.notes.note.VISIBILITIES",
        "Status": "records.models.MatchStatus.values",
        "TournamentStatus": "yonder.tournaments.models.TournamentStatus.values",
        "NoticeKind": "yonder.notices.api.serializers.KIND_NAMES",
        "Format": "yonder.tournaments.formats.FORMATS",
        "SeasonFormat": "yonder.leagues.models.SeasonFormat.values",
        "FinalFormat": "yonder.leagues.models.FinalFormat.values",
        "WebhookFormat": "yonder.leagues.models.WebhookFormat.values",
        "SanctionKind": "yonder.leagues.models.SanctionKind.values",
        "GroupSeeding": "yonder.leagues.models.GroupSeeding.values",
        "ApplicantStatus": "yonder.leagues.api.solo.DECISIONS",
        "Seeding": ["entry", "rating"],
        "ApplicantRole": "yonder.leagues.models.ApplicantRole.values",
        "ResultKind": "yonder.tournaments.models.ResultKind.values",
    },
}

if not (formatter := logs.FORMATTERS.get(logs.chosen_format())):
    raise ImproperlyConfigured("YONDER_LOGS must be json or plain.")
unlogged = [SECRET_KEY, METRICS_TOKEN, database["PASSWORD"], EMAIL_HOST_PASSWORD]
unlogged += [REDIS_CONNECTION.get(name, "") for name in ("password", "ssl_password")]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"chosen": {"()": formatter, "secrets": unlogged}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "chosen"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},  # a refusal is no news
        "django.security": {"level": "CRITICAL"},  # or any visitor could fill the log with a wrong host
        "psycopg.pool": {"level": "ERROR"},
    },
}
