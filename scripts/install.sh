#!/usr/bin/env bash
# Install one thing that the demo or the tests need: project | browser | shell | firefox | apart FOLDER PACKAGE...
set -euo pipefail
cd "$(dirname "$0")/.."

PYTHON=.venv/bin/python

fail() { echo "error: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
has_uv() { uv --version >/dev/null 2>&1; }

pip_install() {
  if has_uv; then
    uv pip install --quiet --python "$PYTHON" "$@"
  else
    "$PYTHON" -m pip --version >/dev/null 2>&1 || "$PYTHON" -m ensurepip >/dev/null
    "$PYTHON" -m pip install --quiet --disable-pip-version-check "$@"
  fi
}

apt_install() {
  has apt-get || return 1
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  echo "Installing with apt-get: $*"
  "${apt[@]}" update && "${apt[@]}" install --no-install-recommends "$@" >/dev/null
}

recent_python() {
  for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
    "$name" -c 'import sys; assert sys.version_info >= (3, 11); print(sys.executable)' 2>/dev/null && return
  done
  return 1
}

install_project() {
  if [ ! -x "$PYTHON" ]; then
    if has_uv; then
      uv venv --quiet --python "$(recent_python || echo 3.12)" .venv
    else
      local python
      python=$(recent_python) || fail "Python 3.11 or newer is needed. Install it, or uv, and run this again."
      "$python" -m venv .venv || { rm -f "$PYTHON"; fail "$python cannot make a venv. On Debian, install python3-venv."; }
    fi
  fi
  echo "Installing the project and its dependencies in .venv"
  pip_install --editable '.[dev]'
}

find_browser() { "$PYTHON" -c 'from scripts.browser import executable; print(executable())'; }

# A downloaded browser may lack system libraries, so finding one is not enough.
browser_runs() {
  local browser
  browser=$(find_browser 2>/dev/null) && "$browser" --version >/dev/null 2>&1
}

install_browser() {
  if ! browser_runs; then
    [ -z "${CHROME_BINARY:-}" ] || fail "CHROME_BINARY is '$CHROME_BINARY', which does not run. Correct it or unset it."
    echo "No Chrome or Chromium is installed. Trying Playwright's download."
    # The limit is on silence, not on the whole download: a blocked network fails fast, and a slow one still finishes.
    PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT=4000 "$PYTHON" -m playwright install --no-shell chromium \
      >.venv/browser-download.log 2>&1 || echo "That failed (see .venv/browser-download.log)."
    browser_runs || apt_install chromium chromium-driver || true
    browser_runs || fail "No browser could be installed. Install Chrome or Chromium, or set CHROME_BINARY to one."
  fi
  # Selenium downloads a driver for other builds, but Debian's Chromium comes with its own.
  if ! has chromedriver && dpkg -S "$(find_browser)" 2>/dev/null | grep -q '^chromium:'; then
    apt_install chromium-driver || fail "Selenium needs chromedriver. Install the package chromium-driver."
  fi
}

# It only makes the tests quicker, and must be the same release as Debian's chromedriver.
install_shell() {
  has chromium-headless-shell || ! dpkg -s chromium-driver >/dev/null 2>&1 || apt_install chromium-headless-shell || true
}

install_firefox() {
  has firefox-esr || has firefox || apt_install firefox-esr || fail "Firefox could not be installed."
  if [ ! -x .venv/bin/geckodriver ]; then
    has micromamba || fail "geckodriver comes from conda-forge, which needs micromamba on PATH."
    micromamba create --quiet --yes --prefix "$PWD/.venv/geckodriver" --channel conda-forge geckodriver
    ln -sf ../geckodriver/bin/geckodriver .venv/bin/geckodriver
  fi
}

install_apart() {
  local folder=$1
  echo "Installing $folder"
  rm -rf "$folder.partial"
  pip_install --target "$folder.partial" "${@:2}"
  mv "$folder.partial" "$folder"
}

case "${1:-}" in
  project | browser | shell | firefox | apart) "install_$1" "${@:2}" ;;
  *) fail "usage: install.sh project | browser | shell | firefox | apart FOLDER PACKAGE..." ;;
esac
