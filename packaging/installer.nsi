; The Windows installer. installer.py gives it VERSION, FOLDER (the packed program) and OUTPUT.
; It installs for one user, in a folder of its own. The user's data is elsewhere, and is never touched.

; NSIS for Windows has only the 32-bit parts, and Wine often runs only 64-bit programs.
!if /FileExists "${NSISDIR}\Stubs\zlib-amd64-unicode"
    Target amd64-unicode
!endif
Unicode true
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib ; most of the program is packed already

!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define DOCUMENT "Foretype.Document"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Foretype"

Name "Foretype"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Foretype"
BrandingText "Foretype ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Foretype"
VIAddVersionKey FileDescription "Foretype's installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See the licences folder."

!define MUI_ICON "${FOLDER}\foretype.ico"
!define MUI_UNICON "${FOLDER}\foretype.ico"
!define MUI_WELCOMEPAGE_TEXT "Foretype suggests your next word and corrects typos. What you type stays on your computer.$\n$\nClick Install to put it in your Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\foretype.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Foretype. Your documents, your settings and the words that it has learned stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Foretype is listed under Open With for these, and becomes the default for none.
!macro ForEachEnding Step
    !insertmacro ${Step} .txt
    !insertmacro ${Step} .md
    !insertmacro ${Step} .docx
    !insertmacro ${Step} .odt
!macroend

!macro AddOpenWith Ending
    WriteRegStr HKCU "${CLASSES}\${Ending}\OpenWithProgids" "${DOCUMENT}" ""
!macroend

!macro RemoveOpenWith Ending
    DeleteRegValue HKCU "${CLASSES}\${Ending}\OpenWithProgids" "${DOCUMENT}"
!macroend

; A running program cannot be opened for writing. It may hold unsaved text, so it is never ended.
!macro WaitUntilClosed Program
    ${DoWhile} ${FileExists} "$INSTDIR\${Program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${Program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Foretype is running. Close it, and any browser that uses it. Then click Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro WaitUntilAllClosed
    !insertmacro WaitUntilClosed foretype.exe
    !insertmacro WaitUntilClosed foretype-browser.exe
    !insertmacro WaitUntilClosed foretype-model.exe
!macroend

!macro RemoveFiles
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\foretype.exe"
    Delete "$INSTDIR\foretype-browser.exe"
    Delete "$INSTDIR\foretype-model.exe"
    Delete "$INSTDIR\foretype.ico"
    Delete "$INSTDIR\foretype.svg"
    Delete "$INSTDIR\START-HERE.txt"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro WaitUntilAllClosed
    !insertmacro RemoveFiles ; an older version's libraries must not mix with these
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS" ; where the shortcut starts the editor
    CreateShortcut "$SMPROGRAMS\Foretype.lnk" "$INSTDIR\foretype.exe"

    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}" "" "Document"
    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\DefaultIcon" "" "$INSTDIR\foretype.ico"
    WriteRegStr HKCU "${CLASSES}\${DOCUMENT}\shell\open\command" "" '"$INSTDIR\foretype.exe" "%1"'
    !insertmacro ForEachEnding AddOpenWith
    !insertmacro TellExplorer

    WriteRegStr HKCU "${UNINSTALL}" DisplayName "Foretype"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\foretype.ico"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1

    ; If the user has the browser's extension, its copy is brought up to date.
    ${If} ${FileExists} "$LOCALAPPDATA\foretype\browser\receipt.json"
        nsExec::Exec '"$INSTDIR\foretype-browser.exe" install'
    ${EndIf}
SectionEnd

Section Uninstall
    !insertmacro WaitUntilAllClosed
    nsExec::Exec '"$INSTDIR\foretype-browser.exe" remove'
    !insertmacro RemoveFiles
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Foretype.lnk"
    !insertmacro ForEachEnding RemoveOpenWith
    DeleteRegKey HKCU "${CLASSES}\${DOCUMENT}"
    DeleteRegKey HKCU "${UNINSTALL}"
    !insertmacro TellExplorer
SectionEnd
