# shellcheck shell=bash
# Sourced by the other scripts. Messages go to standard error, and standard input is left unread.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
tools=(cmake ninja-build python3)
libraries=(fonts-dejavu-core libcli11-dev libdeflate-dev libdraco-dev libfmt-dev libglfw3-dev libglm-dev libimgui-dev
  libmeshoptimizer-dev libminizip-dev libmuparser-dev libqrcodegencpp-dev libspng-dev libstb-dev libtinygltf-dev
  libtinyobjloader-dev libutfcpp-dev libwebp-dev nlohmann-json3-dev python3-glad zlib1g-dev)

say() {
  echo "pinhole: $*" >&2
}

has() {
  command -v "$1" >/dev/null
}

has_apt() {
  has apt-get && has dpkg-query
}

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300 "$@")
  if ((EUID != 0)); then
    has sudo || { say "there is no sudo here; as root, run: apt-get update && apt-get $*"; exit 1; }
    command=(sudo "${command[@]}")
  fi
  "${command[@]}" </dev/null >&2
}

# Minimised images leave out /usr/share/doc, where Debian keeps the source of Dear ImGui's back ends.
apt_install() {
  apt_get install --no-install-recommends -o 'Dpkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' "$@"
}

apt_update() {
  # One unreachable source fails the update, though the others may serve.
  if has sudo || ((EUID == 0)); then apt_get update || say "the package lists could not all be updated"; fi
}

# need PACKAGE...: on Debian and Ubuntu, installs those that are missing. Elsewhere it does nothing.
need() {
  has_apt || return 0
  local installed name missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for name in "$@"; do
    grep -qxF "installed $name" <<<"$installed" || missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing missing packages: ${missing[*]}"
  apt_update
  apt_install "${missing[@]}"
}

restore_imgui_backend() {
  local source
  source=$(dpkg-query -L libimgui-dev 2>/dev/null | grep -m1 '^/usr/share/doc/.*/imgui_impl_opengl3\.cpp$' || true)
  [[ -n $source && ! -e $source ]] || return 0
  say "installing libimgui-dev again, since this system left out $source"
  apt_update
  apt_install --reinstall libimgui-dev
}

# set_up [PACKAGE...]: what building and running Pinhole needs, and the given packages besides.
set_up() {
  need "${tools[@]}" g++ "${libraries[@]}" libwayland-dev \
    libgl1 libegl1 libgles2 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri "$@"
  restore_imgui_backend
  has cmake || { say "CMake is needed; docs/install.md lists what to install"; exit 1; }
}

# jdk_for_gradle FOLDER...: prints the first that holds a JDK which runs both Gradle 8.13 and the Android plugin.
jdk_for_gradle() {
  local folder
  for folder in "$@"; do
    if [[ -x $folder/bin/javac ]] && grep -qsE '^JAVA_VERSION="(1[7-9]|2[0-3])[."]' "$folder/release"; then
      echo "$folder"
      return 0
    fi
  done
  return 1
}

# build FOLDER TARGET [CMAKE_OPTION...]: builds in that folder of the checkout, and is silent if all is up to date.
# PINHOLE_CMAKE_OPTIONS may hold further options.
build() (
  local folder="$root/$1" target=$2 options
  read -ra options <<<"${PINHOLE_CMAKE_OPTIONS:-}"
  set -- "${@:3}" ${options[@]+"${options[@]}"}
  mkdir -p "$folder"
  exec </dev/null >&2 9>"$folder/lock"
  if has flock; then flock 9; fi
  if has ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  # CMake refuses a cache that was made before the checkout was moved.
  if [[ ! $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$folder/CMakeCache.txt" 2>/dev/null) -ef $root ]]; then
    rm -rf "$folder/CMakeCache.txt" "$folder/build.ninja" "$folder/Makefile"
  fi
  if (($# > 0)) || [[ ! -e $folder/build.ninja && ! -e $folder/Makefile ]]; then
    cmake -S "$root" -B "$folder" "$@" || exit
  fi
  cmake --build "$folder" --target "$target" --parallel "$cores" 9>&- |
    { grep --line-buffered -vE 'Re-checking globbed directories|^ninja: no work to do' || true; }
  exit "${PIPESTATUS[0]}"
)
