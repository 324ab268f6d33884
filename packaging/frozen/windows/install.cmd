@echo off
rem Opens your .delve files with this folder's program. `install.cmd --remove` undoes that.
set "classes=HKCU\Software\Classes"
if "%~1"=="--remove" (
    reg delete "%classes%\.delve" /f
    reg delete "%classes%\RefereeScreen.Campaign" /f
    exit /b
)
reg add "%classes%\.delve" /ve /d RefereeScreen.Campaign /f
reg add "%classes%\RefereeScreen.Campaign" /ve /d "Referee Screen campaign" /f
reg add "%classes%\RefereeScreen.Campaign\DefaultIcon" /ve /d "%~dp0Referee Screen.exe,0" /f
reg add "%classes%\RefereeScreen.Campaign\shell\open\command" /ve /d "\"%~dp0Referee Screen.exe\" \"%%1\"" /f
