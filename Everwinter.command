#!/bin/sh
# Starts Everwinter on macOS and Linux. The first time, it installs what the app needs. Arguments go to the app.

here=$(dirname "$(readlink -f "$0" 2>/dev/null || printf %s "$0")")
case $(uname -s) in
Darwin) runtime="$HOME/Library/Application Support/Everwinter-runtime" ;;
*) runtime="${XDG_DATA_HOME:-$HOME/.local/share}/Everwinter-runtime" ;;
esac
runtime=${EVERWINTER_RUNTIME_DIR:-$runtime}

say() { printf '%s\n%s\n\n' "$1" "$2" >&2; }

stop() {
  say "$2" "$3"
  if [ -t 0 ]; then
    say "Press Enter to close." "Enter를 누르면 닫힙니다."
    read -r _
  fi
  exit "$1"
}

# A double click does not always bring the PATH that a terminal has.
find_uv() {
  for uv in "$runtime/uv/uv" "$(command -v uv)" "$HOME/.local/bin/uv" /opt/homebrew/bin/uv /usr/local/bin/uv; do
    "$uv" --version >/dev/null 2>&1 && return
  done
  return 1
}

download() {
  if command -v curl >/dev/null; then curl -LsSf "$1"; else wget -nv -O- "$1"; fi
}

[ -f "$here/uv.lock" ] || stop 1 \
  "Everwinter's other files are not beside this one. Unzip the whole download, and start it from that folder." \
  "Everwinter의 나머지 파일이 없습니다. 내려받은 파일의 압축을 모두 푼 뒤 그 폴더에서 실행하세요."

if [ "$(uname -s)" = Darwin ] && [ "$(sw_vers -productVersion | cut -d. -f1)" -lt 12 ]; then
  stop 1 "Everwinter needs macOS 12 or later." "Everwinter는 macOS 12 이상에서 실행됩니다."
fi

if ! find_uv; then
  say "Everwinter is installed by uv, a free tool. Fetch it from its makers at https://astral.sh/uv ? Type y and press Enter." \
    "Everwinter를 설치하려면 무료 도구인 uv가 필요합니다. 제작사에서 내려받을까요? y를 입력하고 Enter를 누르세요."
  read -r answer
  case $answer in
  [yY] | [yY][eE][sS] | ㅛ) ;;
  *) stop 1 "Nothing was installed." "아무것도 설치하지 않았습니다." ;;
  esac
  # Fetched whole before any of it runs. Unmanaged, it changes no setting of this computer.
  installer=$(download https://astral.sh/uv/install.sh) &&
    printf '%s\n' "$installer" | UV_UNMANAGED_INSTALL="$runtime/uv" sh >&2
  find_uv || stop 1 \
    "uv could not be fetched; the cause is above. Check the internet connection, and try again." \
    "uv를 내려받지 못했습니다. 원인은 위에 있습니다. 인터넷 연결을 확인하고 다시 실행하세요."
fi

[ -e "$runtime/installed" ] || say \
  "Installing Python and Everwinter's libraries. This happens once, needs the internet, and takes a few minutes." \
  "Python과 필요한 라이브러리를 설치합니다. 처음 한 번만 하며, 인터넷이 필요하고 몇 분 걸립니다."
# With all in place this asks nothing of the network.
UV_PROJECT_ENVIRONMENT="$runtime/python" VIRTUAL_ENV='' "$uv" sync --project "$here" --python "${UV_PYTHON:-3.11}" \
  --frozen --no-dev --no-install-project --no-build </dev/null || stop 1 \
  "The installation failed; the cause is above. Check the internet connection and the free disk space, and try again." \
  "설치하지 못했습니다. 원인은 위에 있습니다. 인터넷 연결과 디스크 여유 공간을 확인하고 다시 실행하세요."
: >"$runtime/installed"

say "Starting Everwinter." "Everwinter를 시작합니다."
trap : INT # Ctrl+C is for the app
"$runtime/python/bin/python" "$here/app.py" "$@"
status=$?
[ $status -eq 0 ] || [ $status -eq 130 ] || stop $status \
  "Everwinter has stopped; the cause is above." "Everwinter가 멈췄습니다. 원인은 위에 있습니다."
