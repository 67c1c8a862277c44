# What package, test and bench share: the .NET SDK, kept off the network and out of $HOME.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

here=$root/bindings/csharp
work=$build/csharp
unity_package=$packages/org.throng.throng-$version.tgz

sdk=$(conda_packages dotnet dotnet-sdk=8.0.408)
export DOTNET_ROOT=$sdk/lib/dotnet DOTNET_CLI_HOME=$work/home DOTNET_NOLOGO=1
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
# No server outlives a command.
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
# The tools end too soon to gain from profiling themselves.
export DOTNET_TieredPGO=0
export PATH=$DOTNET_ROOT:$PATH

# Makes the built packages the only feed of all projects under a folder. They get a cache of their
# own, since NuGet never unpacks a version twice.
use_local_feed() {
  export NUGET_PACKAGES=$1/nuget ThrongVersion=$version
  cat >"$1/nuget.config" <<END
<configuration>
  <packageSources>
    <clear />
    <add key="throng" value="$packages" />
  </packageSources>
</configuration>
END
}
