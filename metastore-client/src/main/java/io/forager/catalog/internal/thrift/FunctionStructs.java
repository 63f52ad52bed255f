package io.forager.catalog.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.Owner;
import io.forager.shaded.hive.api.Function;
import io.forager.shaded.hive.api.FunctionType;
import io.forager.shaded.hive.api.PrincipalType;
import io.forager.shaded.hive.api.ResourceType;
import io.forager.shaded.hive.api.ResourceUri;

/** Functions to and from Hive's struct for them. */
public final class FunctionStructs {
  private FunctionStructs() {}

  public static Function struct(FunctionDefinition function) {
    Owner owner = function.owner();
    Function struct =
        new Function(
            function.name(),
            function.database().name(),
            function.className(),
            owner == null ? null : owner.name(),
            owner == null ? PrincipalType.USER : ToHive.principalType(owner),
            function.createTime(),
            FunctionType.JAVA,
            function.resources().stream()
                .map(
                    resource ->
                        new ResourceUri(ResourceType.valueOf(resource.kind()), resource.uri()))
                .toList());
    struct.setCatName(function.database().catalog());
    return struct;
  }

  public static FunctionDefinition definition(Function function) {
    if (!function.isSetFunctionName() || !function.isSetClassName()) {
      throw new ForagerException(ErrorCode.INVALID_OBJECT, "A function needs a name and a class");
    }
    return new FunctionDefinition(
        FromHive.databaseName(function.getCatName(), function.getDbName()),
        function.getFunctionName(),
        function.getClassName(),
        FromHive.owner(function.getOwnerName(), function.getOwnerType()),
        function.getCreateTime(),
        FromHive.list(function.getResourceUris()).stream()
            .map(
                resource ->
                    new FunctionDefinition.Resource(
                        FromHive.required(resource.getResourceType(), "resource type").name(),
                        FromHive.required(resource.getUri(), "resource URI")))
            .toList());
  }
}
