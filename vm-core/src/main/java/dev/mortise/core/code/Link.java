package dev.mortise.core.code;

/**
 * What an instruction refers to outside its word. Fields that resolution fills in are written
 * before the quickened word is published, and mean nothing until then.
 */
public sealed interface Link
    permits CallLink, ConstantLink, FieldLink, LockLink, TypeLink, SwitchTable {}
