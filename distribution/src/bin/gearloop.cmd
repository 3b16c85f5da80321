@echo off
rem Starts Gearloop from the installation that holds this file.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+DisplayVMOutputToStderr -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xlog:disable --enable-native-access=ALL-UNNAMED ^
  "-Dgearloop.installation=%~dp0.." "-Dgearloop.launcher=%~f0" %GEARLOOP_JAVA_OPTIONS% ^
  -cp "%~dp0..\lib\*" dev.gearloop.cli.Main %*
rem Any status but 0 from a hook can erase the user's prompt.
if "%~1"=="hook" exit /b 0
exit /b %ERRORLEVEL%
