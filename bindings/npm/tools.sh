# What package, test and bench share.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

emscripten=$(conda_packages emscripten emscripten=4.0.9)
# Debian's Node is older than the package allows. Emscripten comes with a newer one.
if ! node -e 'process.exit(process.getBuiltinModule ? 0 : 1)' 2>/dev/null; then
  PATH=$emscripten/bin:$PATH
fi

# Copies the example, the tests and the benchmark into a folder, and installs the tarball there.
# The tools that they import come from a link above that.
install_copy() {
  mkdir -p "$1"
  (cd "$root" && cp -r --parents examples/three/*.* bindings/npm/{tests,bench.js} "$1")
  install_tarball "$1/examples/three"
  echo '{"type": "module"}' >"$1/package.json"
  ln -s "$1/examples/three/node_modules" "$1/bindings/npm/node_modules"
  ln -s "$root/bindings/npm/node_modules" "$1/node_modules"
}

install_tarball() {
  quietly npm install --prefix "$1" --prefer-offline --no-audit --no-fund \
    "$packages/throng-$version.tgz"
}
