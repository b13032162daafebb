@echo off
rem Runs Talaria from this checkout, building it first if the sources have changed.
rem Untested: this has not been run on Windows.
setlocal
set "TALARIA_JAVA="
set "TALARIA_APP="
for /f "usebackq tokens=1,2 delims=|" %%a in (`powershell -NoProfile -NonInteractive -ExecutionPolicy Bypass -File "%~dp0packaging\windows\prepare.ps1" ^<nul`) do (
  set "TALARIA_JAVA=%%a"
  set "TALARIA_APP=%~dp0%%b"
)
if not defined TALARIA_APP exit /b 2
rem The line is expanded before endlocal runs, so servers do not inherit the two variables.
endlocal & "%TALARIA_JAVA%" "@%TALARIA_APP%\jvm.options" -cp "%TALARIA_APP%\talaria.jar" --module-path "%TALARIA_APP%\javafx" --add-modules javafx.controls,javafx.fxml --enable-native-access=javafx.graphics --add-exports=javafx.graphics/com.sun.glass.ui=ALL-UNNAMED "-Dtalaria.launcher=%~f0" %TALARIA_OPTS% dev.talaria.Main %*
