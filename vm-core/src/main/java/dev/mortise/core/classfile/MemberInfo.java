package dev.mortise.core.classfile;

/** A field or method as the class file declares it. */
public record MemberInfo(int accessFlags, String name, String descriptor, Attributes attributes) {}
