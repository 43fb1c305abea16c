; The per-user installer. release.py defines VERSION, ICON and OUTPUT, and lists the files and extensions in CONTENTS.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include "${CONTENTS}"

!define PROGRAM "$INSTDIR\bin\frameglass.exe"
!define FILE_TYPE Frameglass.Profile
!define CLASSES Software\Classes
!define UNINSTALL_KEY Software\Microsoft\Windows\CurrentVersion\Uninstall\Frameglass

Name Frameglass
OutFile "${OUTPUT}"
BrandingText "Frameglass ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Frameglass"
InstallDirRegKey HKCU ${UNINSTALL_KEY} InstallLocation
VIProductVersion ${VERSION}.0
VIAddVersionKey /LANG=0 ProductName Frameglass
VIAddVersionKey /LANG=0 FileDescription "Frameglass Setup"
VIAddVersionKey /LANG=0 FileVersion ${VERSION}
VIAddVersionKey /LANG=0 LegalCopyright "The Frameglass authors, MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE SimpChinese

LangString TypeName ${LANG_ENGLISH} "Performance profile"
LangString TypeName ${LANG_GERMAN} "Leistungsprofil"
LangString TypeName ${LANG_SIMPCHINESE} "性能分析文件"
LangString StillRunning ${LANG_ENGLISH} "Frameglass is still running. Close it, then try again."
LangString StillRunning ${LANG_GERMAN} "Frameglass läuft noch. Schließen Sie es und versuchen Sie es erneut."
LangString StillRunning ${LANG_SIMPCHINESE} "Frameglass 仍在运行。请将其关闭，然后重试。"

; Every program of the bundle has GLib loaded, which keeps that file from being opened for writing.
; gdbus.exe outlives the window by a few seconds.
!macro WaitUntilClosed
  StrCpy $1 0
  ${DoWhile} ${FileExists} "$INSTDIR\bin\libglib-2.0-0.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\bin\libglib-2.0-0.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    Sleep 500
    IntOp $1 $1 + 1
    ${If} $1 = 16
      StrCpy $1 0
      MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY +2
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro OfferOpenWith EXTENSION
  WriteRegStr HKCU ${CLASSES}\${EXTENSION}\OpenWithProgids ${FILE_TYPE} ""
!macroend

!macro ClaimIfFree EXTENSION
  ReadRegStr $0 HKCR ${EXTENSION} ""
  ReadRegStr $1 HKCU ${CLASSES}\${EXTENSION} ""
  ${If} "$0$1" == ""
    WriteRegStr HKCU ${CLASSES}\${EXTENSION} "" ${FILE_TYPE}
  ${EndIf}
!macroend

; Whatever other programs have registered for the extension stays.
!macro Withdraw EXTENSION
  DeleteRegValue HKCU ${CLASSES}\${EXTENSION}\OpenWithProgids ${FILE_TYPE}
  DeleteRegKey /ifempty HKCU ${CLASSES}\${EXTENSION}\OpenWithProgids
  ReadRegStr $0 HKCU ${CLASSES}\${EXTENSION} ""
  ${If} $0 == ${FILE_TYPE}
    DeleteRegValue HKCU ${CLASSES}\${EXTENSION} ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU ${CLASSES}\${EXTENSION}
!macroend

!macro AnnounceAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

; Only an earlier version's own uninstaller knows its files. With _?= it runs in place, and can be waited for.
Section "-Remove an earlier version"
  ReadRegStr $2 HKCU ${UNINSTALL_KEY} InstallLocation
  ${If} $2 == $INSTDIR
  ${AndIf} ${FileExists} "$INSTDIR\uninstall.exe"
    !insertmacro WaitUntilClosed
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
SectionEnd

Section "-Frameglass"
  !insertmacro InstallFiles
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath $INSTDIR
  CreateShortcut /NoWorkingDir "$SMPROGRAMS\Frameglass.lnk" "${PROGRAM}"

  WriteRegStr HKCU ${CLASSES}\${FILE_TYPE} "" "$(TypeName)"
  WriteRegStr HKCU ${CLASSES}\${FILE_TYPE}\DefaultIcon "" "${PROGRAM},0"
  WriteRegStr HKCU ${CLASSES}\${FILE_TYPE}\shell\open\command "" '"${PROGRAM}" "%1"'
  !insertmacro ForOwnExtensions ClaimIfFree
  !insertmacro ForOwnExtensions OfferOpenWith
  !insertmacro ForSharedExtensions OfferOpenWith
  !insertmacro AnnounceAssociations

  WriteRegStr HKCU ${UNINSTALL_KEY} DisplayName Frameglass
  WriteRegStr HKCU ${UNINSTALL_KEY} DisplayVersion ${VERSION}
  WriteRegStr HKCU ${UNINSTALL_KEY} DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU ${UNINSTALL_KEY} Publisher "The Frameglass authors"
  WriteRegStr HKCU ${UNINSTALL_KEY} InstallLocation $INSTDIR
  WriteRegStr HKCU ${UNINSTALL_KEY} UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU ${UNINSTALL_KEY} QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU ${UNINSTALL_KEY} EstimatedSize ${SIZE_KB}
  WriteRegDWORD HKCU ${UNINSTALL_KEY} NoModify 1
  WriteRegDWORD HKCU ${UNINSTALL_KEY} NoRepair 1
SectionEnd

; Named ranges and settings are kept elsewhere, and stay.
Section Uninstall
  !insertmacro WaitUntilClosed
  !insertmacro ForOwnExtensions Withdraw
  !insertmacro ForSharedExtensions Withdraw
  DeleteRegKey HKCU ${CLASSES}\${FILE_TYPE}
  DeleteRegKey HKCU ${UNINSTALL_KEY}
  !insertmacro AnnounceAssociations

  Delete "$SMPROGRAMS\Frameglass.lnk"
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
SectionEnd
