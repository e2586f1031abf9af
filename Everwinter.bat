@echo off
rem Starts Everwinter on Windows. The first time, it installs what the app needs. Arguments go to the app.
rem There are no blocks in brackets here, because a bracket in a folder's name would end one.
setlocal DisableDelayedExpansion
for /f "tokens=2 delims=:." %%p in ('chcp') do set "codepage=%%p"
chcp 65001 >nul
title Everwinter
set "here=%~dp0"
set "runtime=%LOCALAPPDATA%\Everwinter-runtime"
if defined EVERWINTER_RUNTIME_DIR set "runtime=%EVERWINTER_RUNTIME_DIR%"
set "status=1"

if not exist "%here%uv.lock" goto not_unzipped
if /i "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto too_old
call :find_uv
if defined uv_exe goto install

>&2 echo Everwinter is installed by uv, a free tool. Fetch it from its makers at https://astral.sh/uv ? Type y and press Enter.
>&2 echo Everwinter를 설치하려면 무료 도구인 uv가 필요합니다. 제작사에서 내려받을까요? y를 입력하고 Enter를 누르세요.
set "answer=n"
set /p "answer="
if /i not "%answer:~0,1%"=="y" goto declined
rem Unmanaged, it changes no setting of this computer. PowerShell 7's modules would break PowerShell 5.
set "UV_UNMANAGED_INSTALL=%runtime%\uv"
set "PSModulePath="
call powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex" >&2
call :find_uv
if not defined uv_exe goto no_uv

:install
if exist "%runtime%\installed" goto sync
>&2 echo Installing Python and Everwinter's libraries. This happens once, needs the internet, and takes a few minutes.
>&2 echo Python과 필요한 라이브러리를 설치합니다. 처음 한 번만 하며, 인터넷이 필요하고 몇 분 걸립니다.

:sync
rem Not every library is built for ARM, but Windows 11 on ARM runs this Python too.
if not defined UV_PYTHON set "UV_PYTHON=cpython-3.11-windows-x86_64-none"
set "UV_PROJECT_ENVIRONMENT=%runtime%\python"
set "VIRTUAL_ENV="
rem With all in place this asks nothing of the network.
"%uv_exe%" sync --project "%here%." --frozen --no-dev --no-install-project --no-build
if not "%errorlevel%"=="0" goto not_installed
>"%runtime%\installed" echo yes

>&2 echo Starting Everwinter.
>&2 echo Everwinter를 시작합니다.
"%runtime%\python\Scripts\python.exe" "%here%app.py" %*
set "status=%errorlevel%"
if "%status%"=="0" goto end
>&2 echo Everwinter has stopped; the cause is above.
>&2 echo Everwinter가 멈췄습니다. 원인은 위에 있습니다.
goto wait

:not_unzipped
>&2 echo Everwinter's other files are not beside this one. Unzip the whole download, and start it from that folder.
>&2 echo Everwinter의 나머지 파일이 없습니다. 내려받은 파일의 압축을 모두 푼 뒤 그 폴더에서 실행하세요.
goto wait

:too_old
>&2 echo Everwinter needs 64-bit Windows 10 or later.
>&2 echo Everwinter는 64비트 Windows 10 이상에서 실행됩니다.
goto wait

:declined
>&2 echo Nothing was installed.
>&2 echo 아무것도 설치하지 않았습니다.
goto wait

:no_uv
>&2 echo uv could not be fetched; the cause is above. Check the internet connection, and try again.
>&2 echo uv를 내려받지 못했습니다. 원인은 위에 있습니다. 인터넷 연결을 확인하고 다시 실행하세요.
goto wait

:not_installed
>&2 echo The installation failed; the cause is above. Check the internet connection and the free disk space, and try again.
>&2 echo 설치하지 못했습니다. 원인은 위에 있습니다. 인터넷 연결과 디스크 여유 공간을 확인하고 다시 실행하세요.

:wait
>&2 echo Press any key to close.
>&2 echo 아무 키나 누르면 닫힙니다.
pause >nul

:end
if defined codepage chcp %codepage% >nul
exit /b %status%

:find_uv
set "uv_exe="
if exist "%USERPROFILE%\.local\bin\uv.exe" set "uv_exe=%USERPROFILE%\.local\bin\uv.exe"
for %%u in (uv.exe) do if not "%%~$PATH:u"=="" set "uv_exe=%%~$PATH:u"
if exist "%runtime%\uv\uv.exe" set "uv_exe=%runtime%\uv\uv.exe"
exit /b 0
